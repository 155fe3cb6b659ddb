find_package(fmt CONFIG REQUIRED)
skerry_library(relay_server PUBLIC skerry::relay PRIVATE fmt::fmt)
skerry_program(skerry-relay skerry::relay_server skerry::cli)
