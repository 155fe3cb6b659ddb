find_package(Threads REQUIRED)
skerry_library(balance PUBLIC skerry::brain skerry::scenario PRIVATE skerry::record skerry::text Threads::Threads)
