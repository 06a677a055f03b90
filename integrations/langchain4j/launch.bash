# shellcheck shell=bash
# Sourced by the scripts that run a class of an integration from a checkout.

# run_class MODULE SCOPE CLASS ARGUMENT...: compiles the module, then becomes the JVM. SCOPE is runtime or test.
run_class() {
  local module=$1 scope=$2 root phase=compile classes
  shift 2
  root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
  JAVA_HOME=$("$root/scripts/java-home")
  export JAVA_HOME
  local target=$root/$module/target
  classes=$target/classes
  if [[ $scope == test ]]; then
    phase=test-compile
    classes+=:$target/test-classes
  fi
  (cd "$root" && mvn --batch-mode --quiet --projects "$module" --also-make "$phase" dependency:build-classpath \
    "-DincludeScope=$scope" "-Dmdep.outputFile=target/$scope.classpath") >&2
  # In the C locale Java cannot read file names or arguments outside ASCII.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
  exec "$JAVA_HOME/bin/java" --add-modules jdk.incubator.vector --enable-native-access=ALL-UNNAMED \
    -cp "$classes:$(<"$target/$scope.classpath")" "$@"
}
