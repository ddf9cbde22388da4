import java.util.*;

interface Drawable {
    String draw();

    default String framed() {
        return "[" + draw() + "]";
    }
}

abstract class Shape implements Comparable<Shape>, Drawable {
    private static int count;
    protected final String name;
    private final int id;

    static {
        System.out.println("Shape loaded");
        count = 100;
    }

    Shape(String name) {
        this.name = name;
        id = ++count;
    }

    public abstract double area();

    public abstract double perimeter();

    public static int getCount() { return count - 100; }

    @Override
    public int compareTo(Shape other) {
        return Double.compare(this.area(), other.area());
    }

    public String draw() { return name.substring(0, 1).toUpperCase() + id; }

    @Override
    public String toString() {
        return String.format("%-10s area=%8.2f perimeter=%.3f", name, area(), perimeter());
    }
}

class Circle extends Shape {
    private double radius;

    public Circle(double radius) {
        super("circle");
        if (radius <= 0) throw new IllegalArgumentException("Bad radius: " + radius);
        this.radius = radius;
    }

    public double area() { return Math.PI * Math.pow(radius, 2); }

    public double perimeter() { return 2 * Math.PI * radius; }

    public double getRadius() { return radius; }
}

class Rectangle extends Shape {
    double width, height;

    static { System.out.println("Rectangle loaded"); }

    Rectangle(double width, double height) { this("rectangle", width, height); }

    protected Rectangle(String name, double width, double height) {
        super(name);
        this.width = width;
        this.height = height;
    }

    public double area() { return width * height; }

    public double perimeter() { return 2 * (width + height); }

    @Override
    public boolean equals(Object o) {
        if (this == o) return true;
        if (o == null || getClass() != o.getClass()) return false;
        Rectangle that = (Rectangle) o;
        return Double.compare(that.width, width) == 0 && Double.compare(that.height, height) == 0;
    }

    @Override
    public int hashCode() { return Objects.hash(width, height); }
}

final class Square extends Rectangle {
    Square(double side) { super("square", side, side); }

    @Override
    public String toString() { return super.toString() + " (regular)"; }
}

public class Shapes {
    static double total(Shape... shapes) {
        double sum = 0;
        for (Shape s : shapes) sum += s.area();
        return sum;
    }

    static Shape largest(List<? extends Shape> shapes) {
        return Collections.max(shapes);
    }

    public static void main(String[] args) {
        System.out.println("start");
        Shape triangle = new Shape("triangle") {
            final double a = 3, b = 4;

            public double area() { return a * b / 2; }

            public double perimeter() { return a + b + Math.hypot(a, b); }
        };
        Shape[] shapes = {new Circle(1.5), new Rectangle(2, 3.5), new Square(2), triangle};
        Arrays.sort(shapes);
        for (Shape s : shapes) {
            System.out.println(s + " " + s.framed());
            if (s instanceof Circle c && c.getRadius() > 1) {
                System.out.println("  a big " + c.getClass().getSimpleName());
            } else if (s instanceof Rectangle) {
                System.out.println("  diagonal " + Math.sqrt(((Rectangle) s).width * ((Rectangle) s).width * 2));
            }
        }
        System.out.printf("Total: %.2f of %d shapes%n", total(shapes), Shape.getCount());
        System.out.println(total() + " " + Math.round(total(triangle, shapes[3])));
        System.out.println(largest(Arrays.asList(shapes)).name);
        Set<Rectangle> set = new HashSet<>(List.of(new Rectangle(2, 2), new Square(2), new Rectangle(2, 2)));
        System.out.println(set.size() + " " + new Rectangle(1, 2).hashCode());
        try {
            new Circle(-1);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        try {
            Circle wrong = (Circle) shapes[0];
            System.out.println(wrong);
        } catch (ClassCastException e) {
            System.out.println("not a circle");
        }
    }
}
