find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Threads REQUIRED)
skerry_library(threads PUBLIC skerry::core PRIVATE Boost::headers Threads::Threads $<$<BOOL:${WIN32}>:ws2_32>)
