package school;

import static java.lang.Math.*;

import java.io.*;
import java.util.*;
import java.util.function.Supplier;

class Student implements Cloneable {
    private String name;
    private ArrayList<Integer> marks = new ArrayList<Integer>();

    public Student(String name) { this.name = name; }

    public String getName() { return name; }

    public void addMark(int mark) { marks.add(max(0, min(100, mark))); }

    public double average() {
        int total = 0;
        for (int i = 0; i < marks.size(); i++) total += marks.get(i);
        return (double) total / marks.size();
    }

    public char grade() {
        return switch ((int) average() / 10) {
            case 10, 9 -> 'A';
            case 8 -> 'B';
            case 7 -> 'C';
            default -> 'F';
        };
    }

    @Override
    public Student clone() {
        try {
            Student copy = (Student) super.clone();
            copy.marks = new ArrayList<>(marks);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    public String toString() { return name + marks; }
}

public class Gradebook {
    @FunctionalInterface
    interface Listener {
        void changed(Student s);
    }

    public static void main(String[] args) throws IOException {
        Map<String, Student> students = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Supplier<List<Student>> lists = ArrayList::new;
        List<Student> history = lists.get();
        Listener listener = s -> history.add(s.clone());
        BufferedWriter out = new BufferedWriter(new OutputStreamWriter(System.out));
        Scanner keyboard = new Scanner(System.in);
        menu:
        while (keyboard.hasNext()) {
            String command = keyboard.next();
            switch (command.toLowerCase()) {
                case "add" -> {
                    Student s = students.computeIfAbsent(keyboard.next(), Student::new);
                    while (keyboard.hasNextInt()) s.addMark(keyboard.nextInt());
                    listener.changed(s);
                }
                case "list" -> {
                    for (Student s : students.values()) {
                        out.write(s.getName() + "\t" + (float) s.average() + "\t" + s.grade());
                        out.newLine();
                    }
                }
                case "quit" -> { break menu; }
                default -> out.write("What is \"" + command + "\"? " + (command == "help") + "\n");
            }
        }
        out.write(history.toString());
        out.newLine();
        out.flush();
        keyboard.close();
    }
}
