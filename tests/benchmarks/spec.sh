#!/usr/bin/env bash
# usage: tests/benchmarks/spec.sh
# Measures `bytespec spec` on java.base beside javac compiling it, and counts the methods of each
# status. Fails unless a cold run costs at most twice javac's CPU time, in under 2 GB, and a cached
# one a tenth of it.
set -euo pipefail
# shellcheck source=tests/benchmarks/measure.sh
source "$(dirname "$(readlink -f "$0")")/measure.sh"
install_packages openjdk-17-source unzip
cd "$work"

unzip -q "$(dirname "$(readlink -f "$(command -v javac)")")/../lib/src.zip" 'java.base/*' -d src
find src -name '*.java' ! -name module-info.java >sources
timed javac -g -nowarn -proc:none -encoding UTF-8 --patch-module java.base=src/java.base \
  -d classes @sources 2>/dev/null
read_log
javac=$seconds
echo "javac: $javac s"

# measure WHAT ARGUMENT...
measure() {
  timed bytespec spec "${@:2}"
  read_log
  awk "BEGIN { printf \"%s: %.2f s, %.3f of javac's, %d MB\n\", \"$1\", $seconds, $seconds / $javac, $megabytes }"
}

count_statuses() {
  grep -o '"status":"[a-z]*","origin"' "$1" | cut -d'"' -f4 | sort | uniq -c | xargs echo
}

measure "java.base, cold" java.base -o cold.txt
want "$seconds <= 2 * $javac && $megabytes < 2048" "a cold run costs too much"
measure "the same again" java.base -o cached.txt
want "$seconds <= $javac / 10" "a cached run costs too much"
cmp cold.txt cached.txt
measure "as JSON, from the cached definitions" java.base --format json -o base.json
count_statuses base.json
measure "commons-lang3, cold" /usr/share/java/commons-lang3.jar --cache lang3 --format json -o lang3.json
count_statuses lang3.json
measure "Arrays.fill, cold" java.util.Arrays.fill --cache fill -o fill.txt
exit $status
