import java.util.*;

public class BankQueue {
    static final int TELLERS = 2;
    static Random random = new Random(42);

    enum Kind { DEPARTURE, ARRIVAL }

    static class Customer {
        static int nextId = 1;
        final int id = nextId++;
        double arrived;
        boolean business;

        { business = random.nextInt(4) == 0; }

        public String toString() { return (business ? "B" : "C") + id; }
    }

    public static void main(String[] args) {
        class Event {
            double time;
            Kind kind;
            Customer who;

            Event(double time, Kind kind, Customer who) {
                this.time = time;
                this.kind = kind;
                this.who = who;
            }

            double getTime() { return time; }
        }
        PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingDouble(Event::getTime).thenComparing(e -> e.kind));
        Deque<Customer> line = new ArrayDeque<>();
        ArrayList<Double> waits = new ArrayList<>();
        double clock = 0;
        for (int i = 0; i < 8; i++) {
            clock += -Math.log(1 - random.nextDouble()) * 1.5;
            events.add(new Event(clock, Kind.ARRIVAL, new Customer()));
        }
        int free = TELLERS, longest = Integer.MIN_VALUE;
        while (!events.isEmpty()) {
            Event e = events.remove();
            switch (e.kind) {
                case ARRIVAL:
                    e.who.arrived = e.time;
                    if (e.who.business) line.addFirst(e.who);
                    else line.addLast(e.who);
                    break;
                case DEPARTURE:
                    free++;
                    break;
            }
            while (free > 0 && line.peek() != null) {
                Customer next = line.pollFirst();
                free--;
                waits.add(e.time - next.arrived);
                events.offer(new Event(e.time + 3 + Math.abs(random.nextGaussian()), Kind.DEPARTURE, next));
            }
            longest = Math.max(longest, line.size());
            System.out.printf("%02d:%02d %-9s %3s %s%n", (int) e.time, (int) Math.floor(e.time % 1 * 60), e.kind, e.who, line);
        }
        double sum = 0, squares = 0;
        for (double w : waits) sum += w;
        double mean = sum / waits.size();
        for (Double w : waits) squares += Math.pow(w - mean, 2);
        System.out.println("Mean wait: " + Math.round(mean * 100) / 100.0);
        System.out.println(String.format("Deviation: %.4f, worst %6.2f, line %d", Math.sqrt(squares / 8), Collections.max(waits), longest));
        List<Integer> tickets = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6));
        Collections.shuffle(tickets, random);
        tickets.remove(Integer.valueOf(3));
        tickets.remove(0);
        System.out.println(tickets + " " + Math.floorMod(-7, 3) + " " + Math.ceil(mean) + " " + random.nextBoolean());
    }
}
