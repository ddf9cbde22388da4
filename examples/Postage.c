#include <stdio.h>

int heavy_parcels = 0;

/* Postage is 3, and 2 more for each full kilogram. */
int postage(int grams) {
    int kilos = grams / 100;
    if (grams > 1000) {
        heavy_parcels++;
        printf("Lift with care\n");
    }
    return 3 + 2 * kilos;
}
