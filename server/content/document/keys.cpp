#include "server/content/document/keys.hpp"

#include "server/content/load.hpp"

namespace skerry::content {

KeyForm& Keys::declare(std::string_view name, Form form, std::string_view meaning) {
    form_->keys.push_back({name, meaning, std::move(form)});
    return form_->keys.back();
}

Form file_form(Form form) {
    form.keys.push_back(
        {"format", "The version of the data format.", {FormKind::whole, 1, format_version}, false, "1"});
    form.keys.push_back({"$schema", "Where an editor finds the file's schema.", {FormKind::text, 0, 1024}});
    return form;
}

} // namespace skerry::content
