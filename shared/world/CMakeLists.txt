skerry_library(world PUBLIC skerry::core)
