"""Scores Parquet files of pairs on Spark, and writes Parquet."""

import argparse

from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession

from samesay import Error
from samesay.spark import predict


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m samesay.spark", description=__doc__)
    parser.add_argument("pairs", help="a Parquet file or folder")
    parser.add_argument("output", help="a folder that does not exist yet")
    parser.add_argument("--master", help="Spark's master, such as spark://host:7077 or local[2]")
    parser.add_argument("--model", help="a file from `samesay train`; by default fast, the built-in model")
    parser.add_argument("--language", help="insist on this language")
    parser.add_argument("--text-a", help="the column of first texts")
    parser.add_argument("--text-b", help="the column of second texts")
    parser.add_argument("--on-error", choices=["stop", "skip"], help="what to do about a row that cannot be judged")
    options = {name: value for name, value in vars(parser.parse_args()).items() if value is not None}
    pairs, output, builder = options.pop("pairs"), options.pop("output"), SparkSession.Builder().appName("samesay")
    with (builder.master(options.pop("master")) if "master" in options else builder).getOrCreate() as spark:
        try:
            predict(spark.read.parquet(pairs), **options).write.parquet(output)
        except (Error, OSError, AnalysisException) as error:
            parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
