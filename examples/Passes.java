import java.util.ArrayList;
import java.util.List;

class Passes {
    static List<Integer> passes(List<Integer> marks) {
        List<Integer> kept = new ArrayList<>(marks);
        for (Integer mark : kept) {
            if (mark < 40) {
                kept.remove(mark);
            }
        }
        return kept;
    }
}
