package io.reconengine.compare;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.not;

import io.reconengine.plan.RowPlan;
import io.reconengine.result.RowCounts;
import io.reconengine.result.Tally;
import io.reconengine.source.Stage;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Takes out of the differences those whose keys agree in a later reading of both sides. The rest
 * stay as they were first found.
 *
 * @param outcome one in which every differing row was kept
 */
public record Settling(
    RowComparer.Outcome outcome, Disclosure disclosure, int sampleSize, Stage stage) {
  /**
   * The outcome with each settled row counted as matched, and so as a row of both sides.
   *
   * @param later frames in the first reading's layout, with at least every row of the differing
   *     keys
   */
  public RowComparer.Outcome against(Sides later) {
    Differences before = outcome.differences().orElseThrow();
    RowPlan plan = before.plan();
    Dataset<Row> keys = keysOf(before.rows());
    Sides suspects = later.map((rows, role) -> withKeys(HashedRows.of(rows, role, plan), keys));
    Dataset<Row> unsettled =
        keysOf(PairJudge.ofMultisets(MultisetPairing.of(suspects, plan), plan));
    Dataset<Row> left =
        withKeys(before.kept(), unsettled)
            .unionByName(before.rows().where(not(col(Differences.KEPT))));
    Differences after = new Differences(stage.keep(left), plan);
    Census census = Census.of(after);
    Tally differing = census.differing();
    long matched =
        outcome.comparison().matched()
            + outcome.comparison().differing().total()
            - differing.total();
    long paired = matched + differing.mismatched();
    return new RowComparer.Outcome(
        new RowCounts(paired + differing.missingInTarget(), paired + differing.missingInSource()),
        census.comparison(
            matched, new VisibleDifferences(after, disclosure).sample(sampleSize, census)),
        Optional.of(after));
  }

  /** Keys that share a hash settle together or not at all, which errs on the side of failing. */
  private static Dataset<Row> keysOf(Dataset<Row> judged) {
    return judged.where(col(Differences.KEPT)).select(col(HashedRows.KEY_HASH).as("wanted"));
  }

  private static Dataset<Row> withKeys(Dataset<Row> rows, Dataset<Row> keys) {
    return rows.join(keys, col(HashedRows.KEY_HASH).equalTo(col("wanted")), "left_semi");
  }
}
