package io.reconengine.store;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.struct;

import io.reconengine.result.PairHistory;
import io.reconengine.result.RecordedPair;
import io.reconengine.result.RecordedRun;
import io.reconengine.result.Status;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** Reads the recent runs of pairs. Older files are opened only for pairs that need them. */
public record Histories(ResultTables tables) {
  private static final int RUNS_A_PAIR = 10;

  private record Place(String reconId, String tablePair) {}

  /** A pair as a run planned it. */
  private record Slot(
      String tablePair,
      String reportType,
      String reconId,
      @Nullable String label,
      long startMicros) {
    Place place() {
      return new Place(reconId, tablePair);
    }

    Instant start() {
      return Instant.EPOCH.plus(startMicros, ChronoUnit.MICROS);
    }
  }

  private record Audited(String reconId, RecordedPair result) {}

  /** For each name, the runs that started by then. {@link PairHistory#change} is filled in. */
  public List<PairHistory> of(List<String> names, Instant until) {
    List<PairHistory.Entry> recent =
        names.isEmpty() || !tables.has(ResultTable.RUNS)
            ? List.of()
            : entries(recentSlots(names, until));
    Map<String, List<PairHistory.Entry>> byPair =
        recent.stream().collect(Collectors.groupingBy(entry -> entry.result().tablePair()));
    List<String> unpassed =
        byPair.entrySet().stream()
            .filter(pair -> lastPass(pair.getValue()).isEmpty())
            .map(Map.Entry::getKey)
            .toList();
    List<PairHistory.Entry> earlierPasses = entries(lastPasses(unpassed, until));
    Map<String, PairHistory.Change> changes =
        new Changes(new StoredDifferences(tables)).of(byPair.values());
    return names.stream()
        .map(
            name -> {
              List<PairHistory.Entry> runs = byPair.getOrDefault(name, List.of());
              return new PairHistory(
                  name,
                  runs,
                  lastPass(runs)
                      .or(
                          () ->
                              earlierPasses.stream()
                                  .filter(entry -> entry.result().tablePair().equals(name))
                                  .findFirst()),
                  Optional.ofNullable(changes.get(name)));
            })
        .toList();
  }

  private List<Slot> recentSlots(List<String> names, Instant until) {
    List<Slot> recent =
        newest(
            slots(names, until)
                .where(col("start_ts").geq(PastRuns.timestamp(until.minus(PastRuns.RECENT)))));
    Map<String, Long> counts =
        recent.stream().collect(Collectors.groupingBy(Slot::tablePair, Collectors.counting()));
    // A pair that runs seldom still needs its run before.
    List<String> seldom = names.stream().filter(name -> counts.getOrDefault(name, 0L) < 2).toList();
    return seldom.isEmpty()
        ? recent
        : Stream.concat(
                recent.stream().filter(slot -> !seldom.contains(slot.tablePair())),
                newest(slots(seldom, until)).stream())
            .toList();
  }

  private List<Slot> lastPasses(List<String> names, Instant until) {
    Map<String, LastPasses.Pass> passes = new LastPasses(tables).of(names, until);
    List<Place> places =
        passes.entrySet().stream()
            .map(pass -> new Place(pass.getValue().reconId(), pass.getKey()))
            .toList();
    return places.isEmpty()
        ? List.of()
        : RecordJson.collect(slots(names, until).where(isAtAny(places)), Slot.class);
  }

  private Dataset<Row> slots(List<String> names, Instant until) {
    return new PastRuns(tables)
        .runs()
        .where(col("start_ts").leq(PastRuns.timestamp(until)))
        .select(
            col("recon_id"),
            col("label"),
            col("start_ts"),
            col("start_micros"),
            functions.inline(col("pairs")))
        .where(isAmong("table_pair", names));
  }

  private static List<Slot> newest(Dataset<Row> slots) {
    Column rank =
        row_number().over(Window.partitionBy("table_pair").orderBy(col("start_ts").desc()));
    return RecordJson.collect(
        slots.select(col("*"), rank.as("rank")).where(col("rank").leq(RUNS_A_PAIR)), Slot.class);
  }

  /** Newest first. A planned pair that is not in the audit log was not run. */
  private List<PairHistory.Entry> entries(List<Slot> slots) {
    if (slots.isEmpty()) {
      return List.of();
    }
    Map<Place, RecordedPair> results =
        audited(slots).stream()
            .collect(
                Collectors.toMap(
                    row -> new Place(row.reconId(), row.result().tablePair()), Audited::result));
    return slots.stream()
        .sorted(Comparator.comparing(Slot::start).reversed())
        .map(
            slot ->
                new PairHistory.Entry(
                    slot.reconId(),
                    slot.start(),
                    Optional.ofNullable(slot.label()),
                    results.getOrDefault(
                        slot.place(),
                        RecordedPair.notRun(
                            new RecordedRun.Planned(slot.tablePair(), slot.reportType())))))
        .toList();
  }

  private List<Audited> audited(List<Slot> slots) {
    Column keysOnly =
        col("layout")
            .withField(
                "columns",
                functions.filter(col("layout.columns"), column -> column.getField("key")));
    Stream<Column> counts =
        Stream.of(
                "recon_table_id",
                "table_pair",
                "report_type",
                "status",
                "source_rows",
                "target_rows",
                "matched_rows",
                "tolerated_rows",
                "in_flight_rows",
                "mismatched_rows",
                "missing_in_source",
                "missing_in_target",
                "differences_stored",
                "store_values")
            .map(functions::col);
    return RecordJson.collect(
        new PastRuns(tables)
            .auditSince(Collections.min(slots.stream().map(Slot::start).toList()))
            .where(isAtAny(slots.stream().map(Slot::place).toList()))
            .select(
                col("recon_id"),
                struct(
                        Stream.concat(counts, Stream.of(keysOnly.as("layout")))
                            .toArray(Column[]::new))
                    .as("result")),
        Audited.class);
  }

  private static Optional<PairHistory.Entry> lastPass(List<PairHistory.Entry> runs) {
    return runs.stream().filter(entry -> entry.result().is(Status.PASSED)).findFirst();
  }

  private static Column isAtAny(List<Place> places) {
    // The first condition lets Delta skip the files of all other runs.
    return isAmong("recon_id", places.stream().map(Place::reconId).distinct().toList())
        .and(
            concat(col("recon_id"), col("table_pair"))
                .isin(places.stream().map(place -> place.reconId() + place.tablePair()).toArray()));
  }

  private static Column isAmong(String column, List<String> values) {
    return col(column).isin(values.toArray());
  }
}
