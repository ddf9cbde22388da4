import java.util.*;

public class Maze {
    enum Direction {
        NORTH(-1, 0), EAST(0, 1), SOUTH(1, 0), WEST(0, -1);

        final int dr, dc;

        Direction(int dr, int dc) {
            this.dr = dr;
            this.dc = dc;
        }

        Direction opposite() { return values()[(ordinal() + 2) % 4]; }
    }

    static class Point {
        int row, col;

        Point(int row, int col) {
            this.row = row;
            this.col = col;
        }

        Point move(Direction d) { return new Point(row + d.dr, col + d.dc); }

        public boolean equals(Object other) { return other instanceof Point p && p.row == row && p.col == col; }

        public int hashCode() { return 31 * row + col; }

        public String toString() { return "(" + row + "," + col + ")"; }
    }

    static String encode(CharSequence moves) {
        String result = "";
        for (int i = 0, run = 1; i < moves.length(); i++, run++) {
            if (i + 1 == moves.length() || moves.charAt(i) != moves.charAt(i + 1)) {
                result += run;
                result += moves.charAt(i);
                run = 0;
            }
        }
        return result;
    }

    public static void main(String[] args) {
        String[] rows = {"S..#...", ".#.#.#.", ".#...#E"};
        char[][] grid = new char[rows.length][];
        for (int r = 0; r < rows.length; r++) grid[r] = rows[r].toCharArray();
        Point start = new Point(0, 0), end = new Point(2, rows[2].indexOf('E'));
        Map<Point, Direction> cameBy = new HashMap<>();
        cameBy.put(start, null);
        Queue<Point> queue = new ArrayDeque<>(Collections.singletonList(start));
        Set<String> problems = new TreeSet<>();
        do {
            Point p = queue.remove();
            for (Direction d : Direction.values()) {
                Point next = p.move(d);
                try {
                    if (grid[next.row][next.col] == '#' || cameBy.containsKey(next)) continue;
                } catch (ArrayIndexOutOfBoundsException e) {
                    problems.add(e.getMessage());
                    continue;
                }
                cameBy.put(next, d);
                queue.add(next);
            }
        } while (!queue.isEmpty());
        StringBuilder moves = new StringBuilder();
        for (Point p = end; !p.equals(start); p = p.move(cameBy.get(p).opposite())) {
            moves.append(cameBy.get(p).toString().charAt(0));
            if (!Character.isLetter(grid[p.row][p.col])) grid[p.row][p.col] = '*';
        }
        for (char[] row : grid) System.out.println(row);
        String code = encode(moves.reverse());
        System.out.println(code + " " + code.replaceAll("(\\d)([A-Z])", "$2x$1 ").trim());
        System.out.println(Character.getNumericValue(code.charAt(0)) + code.charAt(1) + " " + new String(grid[0], 0, 3));
        System.out.println(cameBy.keySet());
        System.out.println(problems);
        System.out.println(Arrays.deepToString(new int[][] {{start.row, start.col}, {end.row, end.col}}));
        String literal = "2E", joined = "2" + "E", built = code.substring(0, 2);
        System.out.println((literal == joined) + " " + (literal == built) + " " + literal.equals(built));
    }
}
