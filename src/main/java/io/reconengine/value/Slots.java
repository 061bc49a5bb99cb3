package io.reconengine.value;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Positional names for columns and fields, so that no user's name can clash or need quoting. */
public final class Slots {
  private Slots() {}

  public static String name(int position) {
    return "c" + position;
  }

  /** The values under their positional names. */
  public static Column[] named(List<Column> values) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> values.get(i).as(name(i)))
        .toArray(Column[]::new);
  }

  /** The values as one struct. Spark cannot store an empty struct, so none gives a constant. */
  public static Column pack(List<Column> values) {
    return struct(named(values.isEmpty() ? List.of(lit(0)) : values));
  }

  /** The frame with its columns under positional names. */
  public static Dataset<Row> renamed(Dataset<Row> rows) {
    return rows.toDF(
        IntStream.range(0, rows.columns().length).mapToObj(Slots::name).toArray(String[]::new));
  }

  /** The first columns of a frame with positional names. */
  public static List<Column> columns(int count) {
    return IntStream.range(0, count).mapToObj(i -> col(name(i))).toList();
  }
}
