skerry_library(replica PUBLIC skerry::world PRIVATE skerry::proto skerry::net)
