#!/bin/sh
# usage: certify.sh BOOK.lisp
# Succeeds if ACL2 certifies the book, which it does only with no skipped proof, axiom or trust tag.
# ACL2's own status is 0 either way, so the certificate decides. The log is left in BOOK.log.
set -eu
cd "$(dirname "$1")"
book=$(basename "$1" .lisp)
rm -f "$book.cert"
echo "(certify-book \"$book\" 0 nil)" |
  HOME=$PWD ACL2_CUSTOMIZATION=NONE GCL_MEM_MULTIPLE=0.1 nice timeout 600 acl2 >"$book.log" 2>&1
[ -f "$book.cert" ] && exit
grep -m 1 -A 12 -E 'ACL2 Error|ACL2 ERROR|ABORTING' "$book.log"
exit 1
