skerry_tests(link skerry::link)
