package io.reconengine.source.spark;

import static org.apache.spark.sql.functions.col;

import io.reconengine.error.Names;
import io.reconengine.error.ReconException;
import io.reconengine.platform.SparkSql;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;

/**
 * Columns that are spelled in folder names, as in {@code zip=01234}. They declare no type, and
 * Spark's guess loses digits.
 */
final class PartitionFolders {
  /** The option under which Spark reads every subfolder, and takes none for a partition. */
  static final String IGNORE_FOLDERS = "recursiveFileLookup";

  private static final String UNTYPED = "recon_engine_untyped";

  private static final Pattern FOLDER = Pattern.compile("/([^/=]+)=[^/]*(?=/)");

  private PartitionFolders() {}

  /** Loads the files under a table's root so that such columns are text. */
  static Dataset<Row> load(DataFrameReader reader, String root, List<String> patterns) {
    String[] paths = patterns.toArray(String[]::new);
    Dataset<Row> guessed = reader.load(paths);
    if (Stream.of(guessed.inputFiles()).limit(1).noneMatch(file -> FOLDER.matcher(file).find())) {
      return guessed;
    }
    // Of a column that the files hold too, Spark would give the folder's value and not theirs.
    Dataset<Row> stored = reader.option(IGNORE_FOLDERS, true).load(paths);
    List<String> held = List.of(stored.columns());
    List<String> names =
        Stream.of(guessed.columns()).filter(name -> Names.matching(name, held).isEmpty()).toList();
    if (names.isEmpty()) {
      return stored;
    }
    if (spelled(guessed, root).stream().anyMatch(name -> !Names.matching(name, held).isEmpty())) {
      throw new ReconException(
          "Cannot read %s: its files hold some of the columns that its folder names spell, but not %s. Set options.%s to true to compare only what the files hold."
              .formatted(root, String.join(" or ", names), IGNORE_FOLDERS));
    }
    StructField[] fields =
        Stream.of(guessed.schema().fields())
            .map(
                field ->
                    names.contains(field.name())
                        ? DataTypes.createStructField(field.name(), DataTypes.StringType, true)
                        : field)
            .toArray(StructField[]::new);
    // Spark takes only the type of such a column from a schema, so the mark is put on afterwards.
    Metadata mark = new MetadataBuilder().putBoolean(UNTYPED, true).build();
    return reader
        .option(IGNORE_FOLDERS, false)
        .schema(DataTypes.createStructType(fields))
        .load(paths)
        .select(
            Stream.of(guessed.columns())
                .map(
                    name ->
                        names.contains(name)
                            ? col(SparkSql.name(name)).as(name, mark)
                            : col(SparkSql.name(name)))
                .toArray(Column[]::new));
  }

  static boolean isOne(StructField field) {
    return field.metadata().contains(UNTYPED);
  }

  /** The names in the folders between the root and its first file. */
  static List<String> spelled(Dataset<Row> files, String root) {
    return Stream.of(files.inputFiles())
        .limit(1)
        .flatMap(file -> FOLDER.matcher(file).results())
        .skip(FOLDER.matcher(root + "/").results().count())
        // A name is escaped once in its folder's name, and again in the file's URI.
        .map(folder -> FileUris.unescaped(FileUris.unescaped(folder.group(1))))
        .toList();
  }
}
