package io.reconengine.platform;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.apache.spark.sql.SparkSession;

/**
 * Marks the Spark jobs that one thread starts, so that another can cancel them. Classic Spark 3.5
 * does that through its context, which a Spark Connect client lacks; hence the reflection.
 */
final class JobTag {
  private static final System.Logger LOG = System.getLogger(JobTag.class.getName());

  private static final String POOL = "spark.scheduler.pool";

  private final SparkSession spark;
  private final String tag;

  JobTag(SparkSession spark, String tag) {
    this.spark = spark;
    this.tag = tag;
    call("addTag", "addJobTag", void.class);
    if (!Databricks.isHost() && !SparkConnect.isClient(spark)) {
      joinPoolOfPairs();
    }
  }

  /** A fair scheduler then shares the slots between the pairs and the writing of their records. */
  private void joinPoolOfPairs() {
    try {
      Object context = context();
      if (context.getClass().getMethod("getLocalProperty", String.class).invoke(context, POOL)
          == null) {
        context
            .getClass()
            .getMethod("setLocalProperty", String.class, String.class)
            .invoke(context, POOL, "recon-engine-pairs");
      }
    } catch (ReflectiveOperationException unsupported) {
      LOG.log(System.Logger.Level.DEBUG, "This Spark has no scheduler pools", unsupported);
    }
  }

  private Object context() throws ReflectiveOperationException {
    return spark.getClass().getMethod("sparkContext").invoke(spark);
  }

  void cancelJobs() {
    call("interruptTag", "cancelJobsWithTag", Object.class);
  }

  /** From the thread that was marked. */
  void remove() {
    call("removeTag", "removeJobTag", void.class);
  }

  private void call(String onClient, String onContext, Class<?> clientResult) {
    try {
      if (!SparkConnect.isClient(spark)) {
        Object context = context();
        context.getClass().getMethod(onContext, String.class).invoke(context, tag);
      } else if (clientResult == void.class) {
        MethodHandles.publicLookup()
            .findVirtual(
                spark.getClass(), onClient, MethodType.methodType(void.class, String.class))
            .invoke(spark, tag);
      } else {
        spark.getClass().getMethod(onClient, String.class).invoke(spark, tag);
      }
    } catch (Throwable unsupported) {
      // The waiting thread is interrupted as well, so the pair still ends.
      LOG.log(System.Logger.Level.DEBUG, "This Spark does not take " + onClient, unsupported);
    }
  }
}
