find_package(CLI11 CONFIG REQUIRED)
skerry_library(cli PUBLIC skerry::core PRIVATE skerry::platform skerry::redaction CLI11::CLI11)
# CLI11 is slow to optimise, and a command line is parsed once.
target_compile_options(skerry_cli PRIVATE -O0)
