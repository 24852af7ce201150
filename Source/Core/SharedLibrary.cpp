#include "Core/SharedLibrary.h"

#include "Core/Error.h"

#include <fmt/core.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif
#ifdef __linux__
#include <link.h>
#endif

namespace longtail {
namespace {

const char anchor = 0; // An address inside this binary.

#ifdef _WIN32

void* load(const std::filesystem::path& file) {
    if (void* handle = LoadLibraryW(file.c_str()))
        return handle;
    throw Error(fmt::format("{}: {}", file.string(), std::system_category().message(GetLastError())));
}

void* find(void* handle, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle), name));
}

std::filesystem::path binaryFile() {
    HMODULE module = nullptr;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, &anchor, &module);
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(module, name.data(), static_cast<DWORD>(name.size())));
    return name;
}

#else

void* load(const std::filesystem::path& file) {
    if (void* handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL))
        return handle;
    throw Error(dlerror());
}

void* find(void* handle, const char* name) {
    return dlsym(handle, name);
}

std::filesystem::path binaryFile() {
    Dl_info info{};
#ifdef __linux__
    // For the main program the loader knows only the name that it was called by.
    link_map* map = nullptr;
    dladdr1(&anchor, &info, reinterpret_cast<void**>(&map), RTLD_DL_LINKMAP);
    return map != nullptr && map->l_name[0] != '\0' ? map->l_name : "/proc/self/exe";
#else
    dladdr(&anchor, &info);
    return info.dli_fname;
#endif
}

#endif

} // namespace

SharedLibrary::SharedLibrary(const std::filesystem::path& file) : handle_(load(file)) {}

void* SharedLibrary::symbol(const char* name) const {
    if (void* address = find(handle_, name))
        return address;
    throw Error(fmt::format("the library has no function {}", name));
}

std::filesystem::path binaryFolder() {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(binaryFile(), ignored).parent_path();
}

} // namespace longtail
