import java.util.*;

public class Inventory {
    enum Category {
        FOOD("Food", 0.05), TOOL("Tools", 0.2),
        BOOK("Books", 0) {
            @Override
            double gross(double net) { return net; }
        };

        private final String label;
        private final double tax;

        Category(String label, double tax) {
            this.label = label;
            this.tax = tax;
        }

        double gross(double net) { return net * (1 + tax); }
    }

    record Item(String name, Category category, double price, int quantity) {
        Item {
            if (quantity < 0) throw new IllegalArgumentException("negative stock of " + name);
            name = name.strip();
        }

        Item(String name, Category category) { this(name, category, 1, 0); }

        double value() { return category.gross(price) * quantity; }
    }

    static final String DATA = """
        Rice ,food,1.25,400
        Hammer,tool,12.5,3
        Atlas,book,30,2
        Saw,tool,19.99,-1
        Kite,toy,5,5
        Beans,food,0.8,2500
        """;

    static String status(Item item) {
        return switch (item.category()) {
            case FOOD -> item.quantity() < 500 ? "reorder" : "ok";
            case TOOL, BOOK -> {
                int missing = 3 - item.quantity();
                yield missing > 0 ? "short by " + missing : "ok";
            }
        };
    }

    public static void main(String[] args) {
        List<Item> items = new ArrayList<>();
        for (String row : DATA.split("\n")) {
            Scanner fields = new Scanner(row).useDelimiter(",");
            try {
                items.add(new Item(fields.next(), Category.valueOf(fields.next().toUpperCase()),
                    Double.parseDouble(fields.next()), fields.nextInt()));
            } catch (IllegalArgumentException e) {
                System.out.println("Skipped: " + e.getMessage());
            }
        }
        items.add(new Item("Nail", Category.TOOL));
        items.sort(Comparator.comparing(Item::category).thenComparing(Item::price, Comparator.reverseOrder()));
        Map<Category, Double> totals = new EnumMap<>(Category.class);
        for (var item : items) {
            System.out.println("%-8s|%6s|%,10.2f|%s".formatted(item.name(), item.category, item.value(), status(item)));
            totals.put(item.category(), totals.getOrDefault(item.category(), 0.0) + item.value());
        }
        for (Category c : Category.values()) {
            System.out.printf("%d. %s (%s): $%.2f%n", c.ordinal() + 1, c.label, c.name().toLowerCase(), totals.get(c));
        }
        System.out.println(items.get(0) + " " + items.indexOf(new Item(" Nail", Category.TOOL)));
        try {
            Collections.unmodifiableList(items).clear();
        } catch (UnsupportedOperationException e) {
            System.out.println("read only");
        }
        try {
            System.out.println(String.format("%d", items.get(0).price()));
        } catch (IllegalFormatException e) {
            System.out.println(e);
        }
    }
}
