#!/usr/bin/env bash
# usage: tests/benchmarks/loops.sh [TARGET...]
# Counts the loops that get a closed form, in java.base by default. Needs pipelines/test.sh's build.
set -euo pipefail
build=$(dirname "$(readlink -f "$0")")/../../build
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
PATH=$build/bin:$PATH
export BYTESPEC_CACHE=$work/cache
classfile-to-state-ir "${@:-java.base}" | cfg-blowup | wp-compose -o "$work/composed.ir"
rewrite-session "$work/composed.ir" -o "$work/defined.ir"
"$build/tests/loop-census" "$work/composed.ir" "$work/defined.ir"
