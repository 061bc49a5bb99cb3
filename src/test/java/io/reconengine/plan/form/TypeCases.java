package io.reconengine.plan.form;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.reconengine.config.Normalization;
import io.reconengine.testing.TestSpark;
import io.reconengine.value.SparkTypes;
import io.reconengine.value.ValueType;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.types.DataType;

/** Pairs of values of two types, and whether each is equal. All are checked in one Spark query. */
final class TypeCases {
  private final String sourceSql;
  private final String targetSql;
  private final Map<String, Boolean> expected = new LinkedHashMap<>();
  private ValueType source;
  private ValueType target;
  private Zones zones = Zones.UTC;
  private Set<Normalization> rules = Set.of();

  TypeCases(String sourceSql, String targetSql) {
    this.sourceSql = sourceSql;
    this.targetSql = targetSql;
    this.source = SparkTypes.valueType(DataType.fromDDL(sourceSql));
    this.target = SparkTypes.valueType(DataType.fromDDL(targetSql));
  }

  TypeCases source(ValueType type) {
    source = type;
    return this;
  }

  TypeCases target(ValueType type) {
    target = type;
    return this;
  }

  TypeCases zones(Zones shownIn) {
    zones = shownIn;
    return this;
  }

  TypeCases rules(Normalization... wanted) {
    rules = Set.of(wanted);
    return this;
  }

  TypeCases same(String from, String to) {
    expected.put(row(from, to), true);
    return this;
  }

  TypeCases different(String from, String to) {
    expected.put(row(from, to), false);
    return this;
  }

  Form form() {
    return new Forms(zones, rules).of(source, target);
  }

  void verify() {
    Form form = form();
    Column from = form.source().apply(SparkTypes.carrier(col("s"), DataType.fromDDL(sourceSql)));
    Column to = form.target().apply(SparkTypes.carrier(col("t"), DataType.fromDDL(targetSql)));
    List<Boolean> found =
        TestSpark.session()
            .sql("select * from values " + String.join(", ", expected.keySet()) + " v(s, t)")
            .select(from.eqNullSafe(to))
            .as(Encoders.BOOLEAN())
            .collectAsList();
    Iterator<Boolean> answers = found.iterator();
    expected.forEach((row, same) -> assertThat(answers.next()).as(row).isEqualTo(same));
  }

  private String row(String from, String to) {
    return "(cast(%s as %s), cast(%s as %s))".formatted(from, sourceSql, to, targetSql);
  }

  static TypeCases types(String source, String target) {
    return new TypeCases(source, target);
  }
}
