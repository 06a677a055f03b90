# shellcheck shell=bash disable=SC2154
# Compiles a program of this checkout when its sources have changed. Sourced by ./nsg and scripts/bench, which set:
#   root, java_home   the checkout and the JDK
#   name              the program; its last module gathers the jars in the folder that the property NAME.lib gives
#   modules           the modules it is made of
#   keep_minutes      how long a copy stays after it was made or touched, when two newer ones exist
# and may define finish_program, which gets each new copy's folder.
#
# Each compilation gets its own copy of the jars, so that it never changes them under a running command.
# The stamp names the newest copy and its JDK, and dates from just before its sources were read.
programs=$root/target/launcher/$name
stamp=$programs/current

is_current() {
  local module copy jdk changed sources=("$root/pom.xml" "$root"/scripts/{launch.bash,nsg.options} "$java_home/release")
  [[ -f $stamp ]] && { read -r copy && read -r jdk; } <"$stamp" && [[ $jdk == "$java_home" ]] || return 1
  program=$programs/$copy
  for module in "${modules[@]}"; do
    [[ -d $root/$module/target/classes ]] || return 1
    sources+=("$root/$module/pom.xml" "$root/$module/src/main")
  done
  # Dates are quick to compare. Only when one is newer do the contents decide.
  changed=$(find "${sources[@]}" -cnewer "$stamp" -print -quit) || return 1
  [[ -d $program/lib && (-z $changed || $(fingerprint) == "$(<"$program/fingerprint")") ]]
}

fingerprint() {
  (cd "$root" && find pom.xml scripts/{launch.bash,nsg.options} "$java_home/release" "${modules[@]/%//pom.xml}" \
    "${modules[@]/%//src/main}" -type f -exec cksum {} + | sort | cksum)
}

compile() {
  local previous=${program:-none}
  if ! command -v mvn >/dev/null; then
    echo "$name compiles itself with Apache Maven 3.10 or later, and found no mvn." >&2
    echo "Install it from https://maven.apache.org or with a package manager (sdk install maven, brew install maven)." >&2
    exit 1
  fi
  echo "Compiling nsg4j. The first time, Maven also downloads its libraries." >&2
  program=$(mktemp -d "$programs/program.XXXXXX")
  chmod a+rx "$program"
  printf '%s\n' "${program##*/}" "$java_home" >"$program/stamp"
  fingerprint >"$program/fingerprint"
  if ! (cd "$root" && JAVA_HOME=$java_home mvn --batch-mode --quiet --projects "${modules[${#modules[@]} - 1]}" \
    --also-make -Dmaven.test.skip=true "-D$name.lib=$program/lib" package) </dev/null >"$program/maven.log" 2>&1 9>&-; then
    cat "$program/maven.log" >&2
    rm -rf "$program"
    echo "$name: compiling failed." >&2
    exit 1
  fi
  if declare -F finish_program >/dev/null; then finish_program "$program" 9>&-; fi
  mv -f "$program/stamp" "$stamp"
  find "$programs" -maxdepth 1 -name 'program.*' ! -name "${program##*/}" ! -name "${previous##*/}" \
    -mmin "+$keep_minutes" -exec rm -rf {} +
}

# Sets program to a folder whose lib/ holds the jars of the present sources.
compile_when_changed() {
  if ! is_current; then
    mkdir -p "$programs"
    {
      # The programs share modules, and so one lock. macOS has no flock command.
      if command -v flock >/dev/null; then flock 9; else perl -e 'open(my $f, ">&=", 9) and flock($f, 2) or die $!'; fi
      is_current || compile
    } 9>"$root/target/launcher/lock"
  fi
}
