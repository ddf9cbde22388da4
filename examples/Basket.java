import static org.junit.jupiter.api.Assertions.assertEquals;
import org.junit.jupiter.api.Test;

class Basket {
    private int total;

    // Every third item of a kind is free.
    void add(int price, int count) {
        int free = count / 3;
        int cost = price * (count - free);
        total = cost;
    }

    int total() { return total; }
}

class BasketTest {
    Basket basket = new Basket();

    @Test void empty() { assertEquals(0, basket.total()); }

    @Test void threeForTwo() {
        basket.add(5, 3);
        assertEquals(10, basket.total());
    }

    @Test void twoKinds() {
        basket.add(5, 1);
        basket.add(7, 2);
        assertEquals(19, basket.total());
    }
}
