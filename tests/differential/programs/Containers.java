import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The JDK's collections, from their own bytecode. */
public class Containers {
    static List<Integer> listOf(int[] values) { var list = new ArrayList<Integer>(); for (int v : values) list.add(v); return list; }
    static int digest(Iterable<Integer> values) { int h = 0; for (int v : values) h = 31 * h + v; return h; }

    public static int twoElements(int a, int b) { var list = new ArrayList<Integer>(); list.add(a); list.add(b); return list.get(1) - list.get(0) + list.size(); }
    public static int grows(int n) { var list = new ArrayList<Integer>(n % 3); for (int i = 0; i < (n & 63); i++) list.add(i * n); return digest(list); }
    public static int edits(int[] values, int i, int v) { var list = listOf(values); list.add(i, v); list.set(0, 9); list.remove(1); return digest(list); }
    public static int searches(int[] values, int v) { var list = listOf(values); return list.indexOf(v) + (list.remove((Object) v) ? 100 : 0); }
    public static int removesWhileIterating(int[] values) {
        var list = listOf(values);
        for (Iterator<Integer> it = list.iterator(); it.hasNext(); ) if (it.next() % 2 == 0) it.remove();
        return digest(list);
    }
    public static int modifiedMeanwhile(int[] values) { var list = listOf(values); for (int v : list) if (v == 1) list.add(v); return list.size(); }
    public static int pastTheEnd(int[] values) { var it = listOf(values).iterator(); return it.next() + it.next(); }
    public static boolean equalLists(int[] a, int[] b) { return listOf(a).equals(listOf(b)); }
    public static String printed(int[] values) { return listOf(values).toString(); }

    public static int oneEntry(int key, int other) { var map = new HashMap<Integer, Integer>(); map.put(key, 5); return map.getOrDefault(other, -1); }
    public static int counts(int[] values) {
        var counts = new HashMap<Integer, Integer>();
        for (int v : values) counts.merge(v, 1, Integer::sum);
        int h = 0;
        for (Map.Entry<Integer, Integer> entry : counts.entrySet()) h = 31 * h + entry.getKey() * entry.getValue();
        return h;
    }
    public static int resizes(int step) { var map = new HashMap<Integer, Integer>(); for (int i = 0; i < 40; i++) map.put(i * (step | 1) % 97, i); map.remove(3); return digest(map.values()); }
    public static int stringKeys(String[] keys, String wanted) { var map = new HashMap<String, Integer>(); for (String key : keys) map.put(key, map.size()); return map.get(wanted); }
    record Point(int x, int y) {}
    public static int distinct(int[] values) { var set = new HashSet<Point>(); for (int v : values) set.add(new Point(v % 3, v % 2)); return set.size(); }

    public static int sorted(int[] values) { var map = new TreeMap<Integer, Integer>(); for (int v : values) map.put(v, v); map.remove(2); return digest(map.keySet()); }
    public static int deque(int[] values) { var deque = new ArrayDeque<Integer>(); for (int v : values) if (v > 2) deque.addFirst(v); else deque.addLast(v); return deque.pop() + digest(deque); }
    public static int linked(int[] values, int i) { var list = new LinkedList<Integer>(); for (int v : values) list.push(v); list.remove(i); return digest(list); }
}
