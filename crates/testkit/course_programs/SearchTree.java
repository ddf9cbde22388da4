import java.util.*;
import java.util.function.*;

public class SearchTree<T extends Comparable<? super T>> {
    private static class Node<T> {
        T data;
        Node<T> left, right;

        Node(T data) { this.data = data; }
    }

    private Node<T> root = null;
    private int size;

    public void insert(T value) { root = insert(root, Objects.requireNonNull(value, "no nulls")); }

    private Node<T> insert(Node<T> node, T value) {
        if (node == null) {
            size++;
            return new Node<>(value);
        }
        int cmp = value.compareTo(node.data);
        if (cmp < 0) node.left = insert(node.left, value);
        else if (cmp > 0) node.right = insert(node.right, value);
        return node;
    }

    private Node<T> remove(Node<T> node, T value) {
        if (node == null) return null;
        int cmp = value.compareTo(node.data);
        if (cmp < 0) node.left = remove(node.left, value);
        else if (cmp > 0) node.right = remove(node.right, value);
        else if (node.left == null || node.right == null) {
            size--;
            return (node.left != null) ? node.left : node.right;
        } else {
            Node<T> min = node.right;
            while (min.left != null) min = min.left;
            node.data = min.data;
            node.right = remove(node.right, min.data);
        }
        return node;
    }

    int height(Node<T> n) { return n == null ? -1 : 1 + Math.max(height(n.left), height(n.right)); }

    void inOrder(Consumer<? super T> visit) {
        Stack<Node<T>> stack = new Stack<>();
        Node<T> current = root;
        while (current != null || !stack.empty()) {
            for (; current != null; current = current.left) stack.push(current);
            current = stack.pop();
            visit.accept(current.data);
            current = current.right;
        }
    }

    <R> List<R> map(Function<? super T, ? extends R> f) {
        List<R> result = new ArrayList<>();
        inOrder(x -> result.add(f.apply(x)));
        return result;
    }

    Optional<T> first(Predicate<T> test) {
        for (T x : this.<T>map(Function.identity())) if (test.test(x)) return Optional.of(x);
        return Optional.empty();
    }

    List<List<T>> levels() {
        List<List<T>> levels = new ArrayList<>();
        Queue<Node<T>> queue = new LinkedList<>();
        if (root != null) queue.offer(root);
        while (!queue.isEmpty()) {
            List<T> level = new ArrayList<>();
            for (int n = queue.size(); n > 0; n--) {
                var node = queue.poll();
                level.add(node.data);
                if (node.left != null) queue.add(node.left);
                if (node.right != null) queue.add(node.right);
            }
            levels.add(level);
        }
        return levels;
    }

    @SafeVarargs
    static <E extends Comparable<? super E>> SearchTree<E> of(E... values) {
        SearchTree<E> tree = new SearchTree<>();
        for (E v : values) tree.insert(v);
        return tree;
    }

    public static void main(String[] args) {
        SearchTree<Integer> numbers = of(50, 30, 70, 20, 40, 60, 800, 30);
        System.out.println(numbers.levels() + " height " + numbers.height(numbers.root));
        numbers.root = numbers.remove(numbers.root, 50);
        System.out.println(numbers.map(Integer::toBinaryString) + " " + numbers.size);
        System.out.println(numbers.first(n -> n % 7 == 0).map(n -> n / 7).orElse(-1));
        System.out.println(numbers.first(n -> n < 0));
        Integer small = 20, big = 800;
        System.out.println((numbers.first(n -> n == 20).get() == small) + " " + (numbers.first(n -> n > 99).get() == big));
        SearchTree<String> words = SearchTree.of("pear", "Apple", "fig", "banana");
        words.inOrder(System.out::println);
        System.out.println(words.map(String::length));
        words.first(((Predicate<String>) String::isEmpty).negate()).ifPresent(w -> System.out.println("first " + w));
        try {
            words.insert(null);
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }
    }
}
