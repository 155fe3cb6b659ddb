find_package(Threads REQUIRED)
skerry_library(link PUBLIC skerry::capture skerry::replica skerry::net Threads::Threads)
