find_package(fmt CONFIG REQUIRED)
skerry_library(record
  PUBLIC skerry::capture skerry::replica skerry::sim
  PRIVATE skerry::proto skerry::scenario fmt::fmt)
