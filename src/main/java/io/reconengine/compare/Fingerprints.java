package io.reconengine.compare;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.shiftright;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.functions.xxhash64;

import io.reconengine.config.TableRead;
import io.reconengine.plan.RowPlan;
import io.reconengine.result.RowCounts;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/**
 * The first pass: one scan of each side that shuffles no rows. Rows fall into buckets by key; in
 * each, the target's row hashes are subtracted from the source's. A bucket that comes to zero is
 * equal. Sums, unlike XOR, do not let two copies of a row cancel out.
 *
 * @param buckets a power of two, at least 64
 * @param dirty the buckets that do not come to zero
 * @param dirtyRows how many rows those hold
 * @param imbalance the source's sum of upper hash halves less the target's
 * @param keysRarelyRepeat an estimate, of whether a join would use rows twice
 */
record Fingerprints(
    int buckets,
    RowCounts counts,
    BitSet dirty,
    RowCounts dirtyRows,
    long imbalance,
    boolean keysRarelyRepeat) {

  private static final double RARE_REPEATS = 0.05;

  static Fingerprints of(Sides sides, RowPlan plan, int buckets) {
    Sides sums = sides.map((rows, role) -> sums(HashedRows.of(rows, role, plan), role, buckets));
    Column source = col("source");
    Column target = col("target");
    Column isDirty =
        source.notEqual(target).or(col("upper").notEqual(0)).or(col("lower").notEqual(0));

    // Each row that reaches the driver stands for 64 buckets.
    List<Row> words =
        sums.source()
            .union(sums.target())
            .groupBy("bucket")
            .agg(
                sum(source).as("source"),
                sum(target).as("target"),
                sum("upper").as("upper"),
                sum("lower").as("lower"),
                sum(when(source.gt(0), col("square"))).as("source_square"),
                sum(when(target.gt(0), col("square"))).as("target_square"))
            .groupBy(Bitmaps.wordOf(col("bucket")))
            .agg(
                functions.bit_or(Bitmaps.bit(isDirty, col("bucket"))),
                sum(source),
                sum(target),
                sum(when(isDirty, source).otherwise(0L)),
                sum(when(isDirty, target).otherwise(0L)),
                sum("upper"),
                coalesce(sum("source_square"), lit(0.0)),
                coalesce(sum("target_square"), lit(0.0)))
            .collectAsList();
    long[] dirty = new long[buckets / Long.SIZE];
    words.forEach(word -> dirty[word.getInt(0)] = word.getLong(1));
    IntFunction<Long> total = field -> words.stream().mapToLong(word -> word.getLong(field)).sum();
    IntFunction<Double> squares =
        field -> words.stream().mapToDouble(word -> word.getDouble(field)).sum();
    RowCounts counts = new RowCounts(total.apply(2), total.apply(3));
    boolean rarelyRepeat =
        rarelyRepeat(counts.source(), squares.apply(7))
            && rarelyRepeat(counts.target(), squares.apply(8));
    return new Fingerprints(
        buckets,
        counts,
        BitSet.valueOf(dirty),
        new RowCounts(total.apply(4), total.apply(5)),
        total.apply(6),
        rarelyRepeat);
  }

  /** The same from the hashes of whole sides that are small enough for the driver. */
  static Fingerprints of(List<Look.Hashes> source, List<Look.Hashes> target, int buckets) {
    ToIntFunction<Look.Hashes> bucket =
        row -> (int) ((row.key() >> HashedRows.RUN_BITS) & (buckets - 1));
    Map<Look.Hashes, Integer> surplus = new HashMap<>();
    source.forEach(row -> surplus.merge(row, 1, Integer::sum));
    target.forEach(row -> surplus.merge(row, -1, Integer::sum));
    surplus.values().removeIf(copies -> copies == 0);
    BitSet dirty = new BitSet(buckets);
    surplus.keySet().forEach(row -> dirty.set(bucket.applyAsInt(row)));
    ToLongFunction<List<Look.Hashes>> inDirty =
        rows -> rows.stream().mapToInt(bucket).filter(dirty::get).count();
    return new Fingerprints(
        buckets,
        new RowCounts(source.size(), target.size()),
        dirty,
        new RowCounts(inDirty.applyAsLong(source), inDirty.applyAsLong(target)),
        surplus.entrySet().stream()
            .mapToLong(entry -> (entry.getKey().row() >> Integer.SIZE) * entry.getValue())
            .sum(),
        Stream.of(source, target)
            .allMatch(
                rows -> rows.stream().map(Look.Hashes::key).distinct().count() == rows.size()));
  }

  boolean areEqual() {
    return dirty.isEmpty();
  }

  /**
   * How many keys differ, judging by the buckets that they missed. Too low when they missed none,
   * or are neighbours.
   */
  double differingKeys() {
    return buckets * Math.log(buckets / (double) Math.max(1, buckets - dirty.cardinality()));
  }

  /** Whether a row of {@link HashedRows} lies in a dirty bucket. */
  Column isDirty() {
    // Spark would restate a plain filter for every subset of the key's columns, and never finish
    // planning. It leaves alone one that depends on the task.
    return when(functions.spark_partition_id().geq(0), Bitmaps.isSet(dirty, bucket(buckets)));
  }

  /** One side's buckets, with the target's hashes negated. */
  private static Dataset<Row> sums(Dataset<Row> hashed, TableRead.Role role, int buckets) {
    boolean isSource = role == TableRead.Role.SOURCE;
    long sign = isSource ? 1 : -1;
    Column hash = col(HashedRows.ROW_HASH);
    Column rows = count(lit(1));
    Column coin = shiftright(xxhash64(col(HashedRows.KEY_HASH)), Long.SIZE - 1).bitwiseOR(1L);
    return hashed
        .groupBy(bucket(buckets).as("bucket"))
        .agg(
            (isSource ? rows : lit(0L)).as("source"),
            (isSource ? lit(0L) : rows).as("target"),
            sum(HashedRows.upperHalf(hash)).multiply(sign).as("upper"),
            sum(HashedRows.lowerHalf(hash)).multiply(sign).as("lower"),
            functions.pow(sum(coin), 2).as("square"));
  }

  /**
   * Each key tosses a coin, 1 or -1. The square of a bucket's sum is then expected to be the number
   * of its rows, and a key that is there n times adds n² to it rather than n.
   */
  private static boolean rarelyRepeat(long rows, double sumOfSquares) {
    return sumOfSquares <= (double) rows * (1 + RARE_REPEATS);
  }

  private static Column bucket(int buckets) {
    return shiftright(col(HashedRows.KEY_HASH), HashedRows.RUN_BITS)
        .bitwiseAND(buckets - 1L)
        .cast("int");
  }
}
