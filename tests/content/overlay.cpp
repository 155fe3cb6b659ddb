#include "tests/content/overlay.hpp"

#include <doctest/doctest.h>

namespace skerry::test {

content::Loaded load_with(const Files& files) {
    static const document::DataFiles bundled = content::read_data();
    document::DataFiles data = bundled;
    for (const auto& [name, bytes] : files) {
        data.bytes[name] = bytes;
    }
    content::Loaded loaded = content::load(data);
    CHECK(has_error(loaded.problems) == (loaded.content == nullptr));
    return loaded;
}

std::string problems_with(const Files& files) {
    return text_of(load_with(files).problems);
}

Files probe_with(const std::string& keys, const std::string& model) {
    return {{"enemies/probe.json",
             "{\n\"model\": \"" + model + "\", \"hp\": 10, \"speed\": 3,\n" + keys + "\n}\n"}};
}

enemy::defs::Enemy probe_in(const Files& files) {
    const content::Loaded loaded = load_with(files);
    REQUIRE_MESSAGE(loaded.content != nullptr, text_of(loaded.problems));
    return loaded.content->enemy(loaded.content->find_enemy("probe").value());
}

} // namespace skerry::test
