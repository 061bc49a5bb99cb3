package io.reconengine.store;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import com.google.gson.JsonObject;
import io.reconengine.error.ReconException;
import io.reconengine.platform.Workers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Puts one run on record: its plan first, then its pairs in batches, each batch's audit rows last.
 */
public final class Recorder {
  /** As many as the low bits of a {@code recon_table_id} can number. */
  public static final int MAX_PAIRS = 100_000;

  private static final int PAIR_BITS = 17;
  private static final int COMMIT_BITS = 13;

  private final ResultTables tables;
  private final RunRecord run;
  private final Workers workers;
  private final long firstTableId;

  /**
   * Creates the tables that are absent, and records that the run has begun.
   *
   * @throws ReconException if the location is not ours or cannot be written
   */
  public Recorder(ResultTables tables, RunRecord run, Workers workers) {
    this.tables = tables;
    this.run = run;
    this.workers = workers;
    if (run.pairs().size() > MAX_PAIRS) {
      throw new ReconException(
          "Cannot run %d pairs at once: the limit is %d. Split them into several runs."
              .formatted(run.pairs().size(), MAX_PAIRS));
    }
    try {
      tables.prepare(workers);
      tables.append(
          ResultTable.RUNS, List.of(new AuditRows(run).runRow()), Optional.of(run.reconId()));
      // Runs that start in one second differ in their commit to `runs`. The second keeps ids apart
      // where a copy of the tables has begun to count its commits again.
      long commit = tables.versionOf(ResultTable.RUNS, run.reconId()) % (1 << COMMIT_BITS);
      this.firstTableId = leastTableId(run.start()) | (commit << PAIR_BITS);
    } catch (ReconException e) {
      throw e;
    } catch (Exception e) {
      throw ReconException.cannot(
          "prepare the result tables in " + tables.location().description(),
          e,
          "Point metadata_config at a schema or path of its own that you may write.");
    }
  }

  /** No pair of a run that started then, or later, has a smaller id. */
  static long leastTableId(Instant start) {
    return start.getEpochSecond() << (COMMIT_BITS + PAIR_BITS);
  }

  /**
   * One append to each table, however many pairs. A pair counts as recorded once it is in {@code
   * audit_log}.
   */
  public void record(List<PairRecord> batch) {
    List<String> unpassed =
        batch.stream()
            .filter(record -> !record.passed())
            .map(record -> record.pair().name())
            .toList();
    Future<Map<String, LastPasses.Pass>> search =
        workers.start(() -> new LastPasses(tables).of(unpassed, run.start()));
    appendFindings(batch);
    Map<String, LastPasses.Pass> passes = Workers.result(search);
    tables.append(
        ResultTable.AUDIT_LOG,
        batch.stream()
            .map(
                record ->
                    new AuditRows(run)
                        .auditRow(
                            record,
                            tableId(record),
                            Optional.ofNullable(passes.get(record.pair().name()))))
            .toList(),
        Optional.empty());
  }

  private void appendFindings(List<PairRecord> batch) {
    Instant now = Instant.now();
    Map<ResultTable, List<JsonObject>> rows = new EnumMap<>(ResultTable.class);
    for (PairRecord record : batch) {
      new LakebridgeRows(run, record, tableId(record), now)
          .all()
          .forEach(
              (table, some) ->
                  some.forEach(
                      row ->
                          rows.computeIfAbsent(table, absent -> new ArrayList<>())
                              .add(row.json())));
    }
    List<Runnable> appends = new ArrayList<>();
    batch.stream()
        .filter(record -> record.storedRows() > 0)
        .map(record -> differences(record, now))
        .reduce(Dataset::union)
        .ifPresent(
            frame ->
                appends.add(() -> tables.append(ResultTable.DIFFERENCES, frame, Optional.empty())));
    rows.forEach((table, some) -> appends.add(() -> tables.append(table, some, Optional.empty())));
    workers.forEach(appends, Runnable::run);
  }

  private Dataset<Row> differences(PairRecord record, Instant now) {
    return record
        .differences()
        .orElseThrow()
        .select(
            lit(run.reconId()).as("recon_id"),
            lit(tableId(record)).as("recon_table_id"),
            lit(record.pair().name()).as("table_pair"),
            col("*"),
            lit(now).as("inserted_ts"));
  }

  private long tableId(PairRecord record) {
    return firstTableId + run.pairs().indexOf(record.pair());
  }
}
