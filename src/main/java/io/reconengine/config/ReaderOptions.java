package io.reconengine.config;

import io.reconengine.error.Names;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A table's {@code jdbc_reader_options}. What is absent is chosen by the engine.
 *
 * @param inherited whether the partition column came from {@code defaults}, and so is skipped where
 *     a table lacks it
 */
public record ReaderOptions(
    OptionalInt partitions,
    Optional<String> partitionColumn,
    Optional<String> lowerBound,
    Optional<String> upperBound,
    OptionalInt fetchSize,
    boolean inherited) {
  public static final ReaderOptions AUTOMATIC =
      withoutColumn(OptionalInt.empty(), OptionalInt.empty());

  /**
   * The options in force for a table with these columns. A skipped column takes its bounds along.
   */
  public ReaderOptions forColumns(List<String> names) {
    boolean skipped =
        inherited
            && partitionColumn.filter(name -> Names.matching(name, names).isEmpty()).isPresent();
    return skipped ? withoutColumn(partitions, fetchSize) : this;
  }

  private static ReaderOptions withoutColumn(OptionalInt partitions, OptionalInt fetchSize) {
    return new ReaderOptions(
        partitions, Optional.empty(), Optional.empty(), Optional.empty(), fetchSize, false);
  }
}
