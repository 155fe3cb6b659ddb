#pragma once

#include "server/document/form.hpp"

#include <string_view>

// Each key of the data is described once, by a line such as
//
//     keys.optional("poise", enemy.poise, seconds(0, 60), "After a hit, how long further hits only damage
//     it.");
//
// in a function that lists an object's keys. Run with `Keys::describing`, that function yields the object's
// form, with the fields' own values as the defaults. Run with `Keys::reading`, it fills the fields from a
// value that has been checked against that form.
//
// The third argument is a notation (see notation.hpp): `form()` says what may be written, `read(value)`
// converts it, and `show(field)`, if it has one, writes a default.

namespace skerry::document {

class Keys {
public:
    static Keys describing(Form& form) { return {&form, nullptr}; }
    static Keys reading(const Value& object) { return {nullptr, &object}; }

    /// The object being read, for reporting faults that only show later; null while describing.
    const Value* object() const { return object_; }

    template <typename Field, typename Notation>
    void optional(std::string_view name, Field& field, const Notation& notation, std::string_view meaning) {
        if (form_ != nullptr) {
            declare(name, notation.form(), meaning);
            if constexpr (requires { notation.show(field); }) {
                form_->keys.back().fallback = notation.show(field);
            }
        } else if (const Value* value = object_->find(name); value != nullptr) {
            field = notation.read(*value);
        }
    }

    /// An object that lacks it is refused. A file's own object is read all the same, to find its other
    /// faults.
    template <typename Field, typename Notation>
    void required(std::string_view name, Field& field, const Notation& notation, std::string_view meaning) {
        optional(name, field, notation, meaning);
        if (form_ != nullptr) {
            form_->keys.back().required = true;
            form_->keys.back().fallback.clear();
        }
    }

    /// An inner object whose keys, listed by `list_keys(Keys&)`, fill fields that are already there.
    template <typename ListKeys>
    void group(std::string_view name, std::string_view meaning, const ListKeys& list_keys) {
        const Value* value = form_ == nullptr ? object_->find(name) : nullptr;
        if (form_ != nullptr || value != nullptr) {
            Keys inner = value != nullptr ? reading(*value)
                                          : describing(declare(name, {FormKind::object}, meaning).form);
            list_keys(inner);
        }
    }

private:
    Keys(Form* form, const Value* object) : form_(form), object_(object) {}

    KeyForm& declare(std::string_view name, Form form, std::string_view meaning);

    Form* form_;
    const Value* object_;
};

/// The notation of an object that is read into a `T`.
template <typename T>
struct Object {
    std::string_view title; ///< Of its section in the reference; empty to list its keys with its parent's.
    void (*list_keys)(Keys&, T&);

    Form form() const {
        Form form{.kind = FormKind::object, .label = title};
        // NOLINTNEXTLINE(misc-const-correctness): `list_keys` takes it by a mutable reference
        Keys keys = Keys::describing(form);
        T defaults{};
        list_keys(keys, defaults);
        return form;
    }
    /// Keys that are absent keep the values of `start`.
    T read(const Value& value, T start = {}) const {
        // NOLINTNEXTLINE(misc-const-correctness): `list_keys` takes it by a mutable reference
        Keys keys = Keys::reading(value);
        list_keys(keys, start);
        return start;
    }
};

/// The form of an object, with the keys that every file may have.
Form file_form(Form form);

} // namespace skerry::document
