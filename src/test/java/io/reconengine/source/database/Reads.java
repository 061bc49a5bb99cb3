package io.reconengine.source.database;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.lit;

import io.reconengine.config.ReaderOptions;
import io.reconengine.config.Side;
import io.reconengine.config.TableRead;
import io.reconengine.source.ColumnRead;
import io.reconengine.source.Field;
import io.reconengine.source.Relation;
import io.reconengine.source.Selection;
import io.reconengine.source.Stage;
import io.reconengine.testing.TestSpark;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** Reads relations straight from their databases, without the rest of the engine. */
final class Reads {
  /** Keeps the rows in memory, so that they outlive the snapshot in which they were read. */
  static final Stage IN_MEMORY =
      rows -> rows.sparkSession().createDataFrame(rows.collectAsList(), rows.schema());

  private Reads() {}

  static Databases databases() {
    return new Databases(TestSpark.session(), UnaryOperator.identity(), Integer.MAX_VALUE);
  }

  static int taskSlots() {
    return TestSpark.session().sparkContext().defaultParallelism();
  }

  static Relation open(Side side, String table) {
    return open(table(side, table));
  }

  static Relation open(TableRead read) {
    return databases().open(read, notice -> {});
  }

  static TableRead table(Side side, String table) {
    return new TableRead(
        TableRead.Role.SOURCE,
        side,
        Optional.of(table),
        Optional.empty(),
        Optional.empty(),
        ReaderOptions.AUTOMATIC);
  }

  static TableRead query(Side side, String sql) {
    return new TableRead(
        TableRead.Role.SOURCE,
        side,
        Optional.empty(),
        Optional.of(sql),
        Optional.empty(),
        ReaderOptions.AUTOMATIC);
  }

  static TableRead filtered(TableRead read, String filter) {
    return new TableRead(
        read.role(),
        read.side(),
        read.table(),
        read.query(),
        Optional.of(filter),
        read.readerOptions());
  }

  /** Read on this many connections; then, if given, the column and its two bounds. */
  static TableRead partitioned(TableRead read, int partitions, String... columnAndBounds) {
    IntFunction<Optional<String>> given = i -> Stream.of(columnAndBounds).skip(i).findFirst();
    ReaderOptions options =
        new ReaderOptions(
            OptionalInt.of(partitions),
            given.apply(0),
            given.apply(1),
            given.apply(2),
            OptionalInt.empty(),
            false);
    return new TableRead(
        read.role(), read.side(), read.table(), read.query(), read.filter(), options);
  }

  static List<ColumnRead> columns(String... names) {
    return Stream.of(names).map(name -> new ColumnRead(name, Optional.empty())).toList();
  }

  static ColumnRead transformed(String name, String sql) {
    return new ColumnRead(name, Optional.of(sql));
  }

  static Selection all(Relation relation) {
    return relation.select(
        columns(relation.fields().stream().map(Field::name).toArray(String[]::new)));
  }

  static List<String> rows(Relation relation) {
    return rows(all(relation));
  }

  /** How many rows each connection reads. */
  static List<Long> splitSizes(TableRead read) {
    List<Long> sizes = new ArrayList<>();
    all(open(read))
        .read(
            rows -> {
              Dataset<Row> counts = rows.groupBy(functions.spark_partition_id()).count();
              long[] bySplit = new long[rows.javaRDD().getNumPartitions()];
              counts.collectAsList().forEach(count -> bySplit[count.getInt(0)] = count.getLong(1));
              LongStream.of(bySplit).forEach(sizes::add);
              return rows;
            });
    return sizes;
  }

  /** Each row as its values' text, with bars between them. */
  static List<String> rows(Selection selection) {
    Dataset<Row> frame = selection.read(IN_MEMORY).frame();
    Column[] printed =
        Stream.of(frame.columns())
            .map(name -> coalesce(col(name).cast("string"), lit("NULL")))
            .toArray(Column[]::new);
    return frame.select(concat_ws("|", printed)).as(Encoders.STRING()).collectAsList();
  }
}
