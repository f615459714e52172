#!/usr/bin/env bash
# usage: tests/benchmarks/loops.sh [TARGET...]
# Counts the loops that get a closed form, in java.base by default.
set -euo pipefail
# shellcheck source=tests/benchmarks/measure.sh
source "$(dirname "$(readlink -f "$0")")/measure.sh"
[[ -x $build/tests/loop-census ]] || fail "run pipelines/test.sh first"
classfile-to-state-ir "${@:-java.base}" | cfg-blowup | wp-compose -o "$work/composed.ir"
rewrite-session "$work/composed.ir" -o "$work/defined.ir"
"$build/tests/loop-census" "$work/composed.ir" "$work/defined.ir"
