skerry_tests(balance skerry::balance)
