import java.io.*;
import java.util.*;

public class Routes {
    static class Edge {
        int to, weight;

        Edge(int t, int w) { to = t; weight = w; }
    }

    static List<Edge>[] adj;
    static boolean visited[];

    static void dfs(int u, Collection<Integer> seen) {
        visited[u] = true;
        seen.add(u);
        for (Edge e : adj[u]) if (!visited[e.to]) dfs(e.to, seen);
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        Scanner sc = new Scanner(System.in);
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        int n = sc.nextInt(), m = sc.nextInt();
        sc.nextLine();
        List<String> towns = Arrays.asList(sc.nextLine().split(" "));
        adj = new ArrayList[n];
        for (int i = 0; i < n; i++) adj[i] = new ArrayList<>();
        while (m-- > 0) {
            int a = towns.indexOf(sc.next()), b = towns.indexOf(sc.next()), w = sc.nextInt();
            adj[a].add(new Edge(b, w));
            adj[b].add(new Edge(a, w));
        }
        visited = new boolean[n];
        for (int i = 0; i < n; i++) {
            if (visited[i]) continue;
            Set<Integer> part = new LinkedHashSet<>();
            dfs(i, part);
            out.println("component " + part);
        }
        long[] dist = new long[n];
        Arrays.fill(dist, Long.MAX_VALUE);
        dist[0] = 0;
        Map<Integer, Integer> parent = new HashMap<>();
        PriorityQueue<long[]> pq = new PriorityQueue<>((a, b) -> Long.compare(a[1], b[1]));
        pq.add(new long[] {0, 0});
        while (!pq.isEmpty()) {
            long[] top = pq.poll();
            int u = (int) top[0];
            if (top[1] > dist[u]) continue;
            for (Edge e : adj[u]) {
                if (dist[u] + e.weight < dist[e.to]) {
                    dist[e.to] = dist[u] + e.weight;
                    parent.put(e.to, u);
                    pq.add(new long[] {e.to, dist[e.to]});
                }
            }
        }
        Integer[] order = new Integer[n];
        Arrays.setAll(order, i -> i);
        Arrays.sort(order, Comparator.comparingLong(i -> dist[i]));
        for (int v : order) {
            List<String> path = new ArrayList<>();
            for (Integer at = v; at != null; at = parent.get(at)) path.add(towns.get(at));
            Collections.reverse(path);
            out.printf("%-5s %4s %s%n", towns.get(v), dist[v] == Long.MAX_VALUE ? "-" : dist[v], String.join(" > ", path));
        }
        try {
            sc.nextInt();
        } catch (InputMismatchException e) {
            out.println("then " + sc.next());
        }
        out.flush();
    }
}
