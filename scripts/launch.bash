# shellcheck shell=bash
# Starts the command line's JVM. Sourced by ./nsg and by the archive's bin/nsg, which set java_home.
# A "program" is a folder with the jars in lib/ and, optionally, their class-data archive in classes.jsa.

jvm_flags=("@${BASH_SOURCE[0]%/*}/nsg.options")

# archive_classes PROGRAM: saves the classes of a short training run, which later starts then map instead of loading.
# A failure costs only start-up time, so it goes to a log.
archive_classes() {
  local draft=$1/draft.$$ java=("$java_home/bin/java" "${jvm_flags[@]}" -XX:+UseSerialGC -cp "$1/lib/*")
  # Class files as old as picocli's are archived only by a static dump, and only if it resolves none of their constants.
  if {
    "${java[@]}" "-XX:DumpLoadedClassList=$draft.all" io.github.nsg4j.cli.TrainingRun &&
      grep -v '^@cp picocli/' "$draft.all" >"$draft.list" &&
      "${java[@]}" -Xshare:dump "-XX:SharedClassListFile=$draft.list" "-XX:SharedArchiveFile=$draft.jsa"
  } </dev/null >"$1/classes.log" 2>&1; then
    mv -f "$draft.jsa" "$1/classes.jsa"
  fi
  rm -f "$draft.all" "$draft.list" "$draft.jsa"
}

# launch PROGRAM ARGUMENT...: becomes the JVM, so that signals and the exit status are its own.
launch() {
  local program=$1 given user_flags
  shift
  read -r -d '' -a user_flags <<<"${JAVA_OPTS:-}" || true
  given="${JAVA_OPTS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-} ${_JAVA_OPTIONS:-}"
  # The data is off the heap, so the collector that takes least memory will do. The JVM refuses two collectors or archives.
  [[ $given =~ -XX:\+Use[A-Za-z0-9]*GC( |$) ]] || jvm_flags+=(-XX:+UseSerialGC)
  [[ ! -f $program/classes.jsa || $given =~ -XX:(AOT|ArchiveClasses) ]] ||
    jvm_flags+=("-XX:SharedArchiveFile=$program/classes.jsa")
  [[ ! -t 2 || ${TERM:-dumb} == dumb ]] || jvm_flags+=(-Dnsg.terminal=true)
  # In the C locale Java cannot read file names or labels outside ASCII.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
  exec "$java_home/bin/java" "${jvm_flags[@]}" ${user_flags[@]+"${user_flags[@]}"} -cp "$program/lib/*" \
    io.github.nsg4j.cli.Main "$@"
}
