// Each item past the tenth takes 1% off, up to 25%.
// An item weighs 2 kg. Postage is 5, or 10 above 30 kg.

int at_least(int low, int x) {
    return x < low ? low : x;
}

int at_most(int high, int x) {
    return x > high ? high : x;
}

int clamp(int x, int low, int high) {
    return at_most(high, at_least(low, x));
}

int percent(int amount, int rate) {
    return amount * rate / 10;
}

int discount_rate(int count) {
    return clamp(count - 10, 0, 25);
}

int discount(int amount, int count) {
    return percent(amount, discount_rate(count));
}

int gross(int price, int count) {
    return price * count;
}

int net(int price, int count) {
    int amount = gross(price, count);
    return amount - discount(amount, count);
}

int weight(int count) {
    return 2 * count;
}

int band(int kilos) {
    return kilos > 30 ? 2 : 1;
}

int postage(int count) {
    return 5 * band(weight(count));
}

int invoice(int price, int count) {
    return net(price, count) + postage(count);
}
