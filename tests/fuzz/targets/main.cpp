#include "shared/core/program.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/support/files.hpp"

#include <algorithm>
#include <iostream>

// libFuzzer has the main function, and calls these. It leaves alone any argument that begins with two
// dashes.
//
//   skerry-fuzz --target=NAME [--seed-into=DIR] [libFuzzer's options and inputs]...

namespace {

using namespace skerry;

const fuzz::Target* chosen = nullptr;

std::string_view value_of(std::span<char* const> arguments, std::string_view option) {
    const auto found = std::ranges::find_if(
        arguments, [&](std::string_view argument) { return argument.starts_with(option); });
    return found == arguments.end() ? "" : std::string_view(*found).substr(option.size());
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter,concurrency-mt-unsafe):
// libFuzzer's names and types
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    const std::span<char* const> arguments(*argv, static_cast<std::size_t>(*argc));
    const auto* const found =
        std::ranges::find(fuzz::all_targets, value_of(arguments, "--target="), &fuzz::Target::name);
    if (found == fuzz::all_targets.end()) {
        std::cerr << "skerry-fuzz: --target= must name one of:";
        std::ranges::for_each(fuzz::all_targets,
                              [](const fuzz::Target* target) { std::cerr << ' ' << target->name; });
        std::cerr << '\n';
        std::exit(core::exit_status::bad_input);
    }
    chosen = *found;
    if (const std::filesystem::path dir = value_of(arguments, "--seed-into="); !dir.empty()) {
        for (int number = 0; const Bytes& seed : chosen->seeds()) {
            test::write_file(dir / ("seed-" + std::to_string(number++)), fuzz::text_in(seed));
        }
    }
    return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    Random random{seed};
    if (chosen->mutate == nullptr || random.below(4) == 0) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    const std::string mutant = chosen->mutate(fuzz::text_in({data, size}), random).substr(0, max_size);
    std::ranges::copy(mutant, data);
    return mutant.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter,concurrency-mt-unsafe)
