package io.reconengine.source.spark;

import static java.util.stream.Collectors.joining;

import io.reconengine.platform.SparkSql;
import io.reconengine.platform.TemporaryViews;
import io.reconengine.source.Snapshot;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs a user's Spark SQL query so that bare table names mean the side's own tables. */
final class SparkQuery {
  // Any word that could name a table. One that names none of the side's is left for Spark to
  // resolve.
  private static final Pattern TABLE_NAME =
      Pattern.compile(
          "(?i)(?:\\bfrom\\b|\\bjoin\\b|,)(?:\\s|--[^\\r\\n]*+|/\\*(?s:.*?)\\*/)*+(?:`((?:[^`]|``)++)`|(\\w++))(?!\\s*[.(])");

  private SparkQuery() {}

  /**
   * Describes the query. Changing the session's current schema instead would affect other pairs.
   */
  static SparkTable of(SparkSession spark, String query, SparkTables tables, TemporaryViews views) {
    Map<String, SparkTable> used = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    TABLE_NAME
        .matcher(query)
        .results()
        .map(word -> word.group(1) == null ? word.group(2) : word.group(1).replace("``", "`"))
        .distinct()
        .forEach(name -> tables.find(name).ifPresent(table -> used.put(name, table)));
    String with =
        used.entrySet().stream()
            .map(
                entry ->
                    "%s AS (SELECT * FROM %s)"
                        .formatted(
                            SparkSql.name(entry.getKey()),
                            views.add("recon_engine", entry.getValue().frame())))
            .collect(joining(", "));
    // Only a query can stand in brackets, so a statement that writes is refused rather than run.
    Dataset<Row> frame =
        spark.sql((with.isEmpty() ? "" : "WITH " + with) + " SELECT * FROM (\n" + query + "\n) q");

    String snapshots =
        used.entrySet().stream()
            .map(entry -> "; " + entry.getKey() + ": " + entry.getValue().snapshot().description())
            .collect(joining());
    return new SparkTable(
        frame,
        tables.queryName(),
        query.strip() + used.values().stream().map(SparkTable::identity).toList(),
        new Snapshot(SparkTable.READ_ONCE.description() + snapshots, false),
        false,
        used.values().stream().allMatch(SparkTable::typed),
        used.values().stream().flatMap(table -> table.timestamps().stream()).toList());
  }
}
