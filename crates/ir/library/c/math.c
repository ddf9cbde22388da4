/* The functions of math.h that can be written in terms of the others. */

int isnan(double x) { return x != x; }
int isinf(double x) { return (x == HUGE_VAL) - (x == -HUGE_VAL); }
int isfinite(double x) { return fabs(x) < HUGE_VAL; }
int signbit(double x) { return copysign(1, x) < 0; }

/* A NaN counts as missing, so the other number is the answer. */
double fmin(double x, double y) { return x < y || y != y ? x : y; }
double fmax(double x, double y) { return x > y || y != y ? x : y; }
double fdim(double x, double y) { return x <= y ? 0 : x - y; }
float fminf(float x, float y) { return fmin(x, y); }
float fmaxf(float x, float y) { return fmax(x, y); }
float fdimf(float x, float y) { return x <= y ? 0 : x - y; }

double nan(const char *ignored) { return NAN; }
float nanf(const char *ignored) { return NAN; }
double scalbn(double x, int power) { return ldexp(x, power); }
float scalbnf(float x, int power) { return ldexp(x, power); }
int ilogb(double x) { return isinf(x) ? INT_MAX : x == 0 || x != x ? INT_MIN : (int) logb(x); }
int ilogbf(float x) { return ilogb(x); }

double nearbyint(double x) { return rint(x); }
long lrint(double x) { return rint(x); }
long lround(double x) { return round(x); }
long long llrint(double x) { return rint(x); }
long long llround(double x) { return round(x); }
float nearbyintf(float x) { return rint(x); }
long lrintf(float x) { return rint(x); }
long lroundf(float x) { return round(x); }
long long llrintf(float x) { return rint(x); }
long long llroundf(float x) { return round(x); }

double modf(double x, double *whole) {
    double part = trunc(x);
    *whole = part;
    return copysign(isinf(x) ? 0 : x - part, x);
}

float modff(float x, float *whole) {
    double part = trunc(x);
    *whole = part;
    return copysign(isinf(x) ? 0 : x - part, x);
}

double frexp(double x, int *exponent) {
    int power = x != 0 && isfinite(x) ? logb(x) + 1 : 0;
    *exponent = power;
    return ldexp(x, -power);
}

float frexpf(float x, int *exponent) { return frexp(x, exponent); }
