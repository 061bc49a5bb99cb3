package io.reconengine.source.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.regexp_replace;

import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The fields of JSON records, those included that Spark's own inference leaves out. */
final class JsonSchema {
  // Spark drops empty objects and empty names, so for inference they get these stand-ins.
  private static final String FILLER = "\uFDD0";
  private static final String NAMELESS = "\uFDD1";
  private static final String NEXT_EMPTY_OBJECT =
      "\\G((?:[^\"{]++|\"(?:[^\"\\\\]++|\\\\.)*+\"|\\{(?!\\s*+}))*+)\\{\\s*+}";
  private static final String NEXT_EMPTY_NAME =
      "\\G((?:[^\"]++|\"(?:[^\"\\\\]++|\\\\.)++\"|\"\"(?!\\s*+:))*+)\"\"";

  private JsonSchema() {}

  static StructType of(Dataset<String> records, DataFrameReader reader) {
    Column filled = regexp_replace(col("value"), NEXT_EMPTY_OBJECT, "$1{\"" + FILLER + "\":null}");
    Column named = regexp_replace(filled, NEXT_EMPTY_NAME, "$1\"" + NAMELESS + "\"");
    return fields(reader.json(records.select(named).as(Encoders.STRING())).schema());
  }

  private static DataType restored(DataType type) {
    if (type instanceof ArrayType array) {
      return DataTypes.createArrayType(restored(array.elementType()));
    }
    if (!(type instanceof StructType struct)) {
      return type;
    }
    // Spark cannot build a struct of no fields.
    StructType restored = fields(struct);
    return restored.fields().length == 0 ? restored.add("", DataTypes.StringType) : restored;
  }

  private static StructType fields(StructType struct) {
    return new StructType(
        Stream.of(struct.fields())
            .filter(field -> !field.name().equals(FILLER))
            .map(
                field ->
                    DataTypes.createStructField(
                        field.name().equals(NAMELESS) ? "" : field.name(),
                        restored(field.dataType()),
                        true))
            .toArray(StructField[]::new));
  }
}
