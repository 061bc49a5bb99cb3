package io.reconengine.config.tree;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads settings that a program built from maps, collections and values. */
public final class ObjectTree {
  private final Limits limits = new Limits();

  private ObjectTree() {}

  /** Anything but a map, a collection or null counts as its text. */
  public static Node of(Map<String, ?> settings, Origin origin) {
    return new ObjectTree().convert(settings, origin, 0);
  }

  private Node convert(@Nullable Object value, Origin origin, int depth) {
    limits.admit(origin, depth);
    if (value instanceof Map<?, ?> map) {
      Map<String, Node> entries = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        String key = String.valueOf(entry.getKey());
        entries.put(key, convert(entry.getValue(), origin.child(key), depth + 1));
      }
      return new Node.Section(entries, origin);
    }
    if (value instanceof Collection<?> collection) {
      List<Node> items = new ArrayList<>();
      for (Object item : collection) {
        items.add(convert(item, origin.item(items.size()), depth + 1));
      }
      return new Node.Sequence(items, origin);
    }

    return value == null ? new Node.Absent(origin) : new Node.Scalar(value.toString(), origin);
  }
}
