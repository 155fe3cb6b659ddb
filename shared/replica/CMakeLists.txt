skerry_library(replica PUBLIC skerry::world)
