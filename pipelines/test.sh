#!/usr/bin/env bash
# usage: pipelines/test.sh [CTEST OPTIONS]
# Installs what is missing, builds, and runs every test, or those that -R REGEX selects.
set -euo pipefail
# shellcheck source=pipelines/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"
build_all
export LC_ALL=C.UTF-8
exec ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
