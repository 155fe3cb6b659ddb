find_package(Threads REQUIRED)
skerry_library(link PUBLIC skerry::replica skerry::net Threads::Threads)
