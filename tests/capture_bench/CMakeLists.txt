find_package(fmt CONFIG REQUIRED)
skerry_library(capture_bench COLD PRIVATE skerry::bench skerry::bot skerry::content skerry::record fmt::fmt)
skerry_program(skerry-capture-bench skerry::capture_bench skerry::cli)
