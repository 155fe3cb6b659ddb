find_package(fmt CONFIG REQUIRED)
skerry_library(scenario PUBLIC skerry::content skerry::sim PRIVATE fmt::fmt)
