import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.*;
import java.util.Map.Entry;

public class WordCount {
    private static final Set<String> STOP_WORDS = new HashSet<>(Arrays.asList("the", "a", "of", "and"));

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        HashMap<String, Integer> counts = new HashMap<String, Integer>();
        TreeMap<Character, List<String>> index = new TreeMap<>();
        Map<Integer, Integer> lengths = new LinkedHashMap<>();
        int[] letters = new int[26];
        String line;
        int lines = 0;
        while ((line = in.readLine()) != null) {
            lines++;
            if (line.trim().isEmpty()) continue;
            for (String word : line.toLowerCase().replaceAll("[^a-z\\s]", "").trim().split("\\s+")) {
                if (STOP_WORDS.contains(word)) continue;
                if (counts.containsKey(word)) {
                    counts.put(word, counts.get(word) + 1);
                } else {
                    counts.put(word, 1);
                    index.computeIfAbsent(word.charAt(0), k -> new ArrayList<>()).add(word);
                }
                lengths.merge(word.length(), 1, Integer::sum);
                for (char c : word.toCharArray()) letters[c - 'a']++;
            }
        }
        in.close();
        System.out.println(lines + " lines: " + counts);
        List<Entry<String, Integer>> entries = new ArrayList<>(counts.entrySet());
        Collections.sort(entries, new Comparator<Map.Entry<String, Integer>>() {
            @Override
            public int compare(Map.Entry<String, Integer> a, Map.Entry<String, Integer> b) {
                if (!a.getValue().equals(b.getValue())) return b.getValue() - a.getValue();
                return a.getKey().compareTo(b.getKey());
            }
        });
        for (Entry<String, Integer> e : entries.subList(0, Math.min(5, entries.size()))) {
            System.out.printf("%-8s%3d %s\n", e.getKey(), e.getValue(), "*".repeat(e.getValue()));
        }
        entries.sort(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()));
        System.out.println(entries.get(0));
        index.forEach((letter, words) -> System.out.println(Character.toUpperCase(letter) + ": " + String.join(", ", words)));
        System.out.println(index.firstKey() + " " + index.headMap('g').keySet() + " " + lengths);
        counts.values().removeIf(n -> n == 1);
        System.out.println(new TreeSet<>(counts.keySet()).descendingSet());
        StringBuilder sb = new StringBuilder();
        for (int i = 0; i < 26; i++) {
            if (letters[i] > 4) sb.append((char) ('a' + i)).append('=').append(letters[i]).append(", ");
        }
        sb.setLength(sb.length() - 2);
        System.out.println(sb.insert(0, "letters: "));
        try {
            int missing = counts.get("zebra");
            System.out.println(missing);
        } catch (NullPointerException e) {
            System.out.println(counts.getOrDefault("zebra", 0));
        }
    }
}
