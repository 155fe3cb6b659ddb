find_package(fmt CONFIG REQUIRED)
skerry_library(record PUBLIC skerry::sim skerry::replica PRIVATE fmt::fmt)
