# Defines source_digest(). Names are relative to ROOT, so every checkout gives the same answer.
file(STRINGS ${LIST} names)
foreach(name ${names})
    file(SHA256 ${ROOT}/${name} digest)
    string(APPEND digests "${name} ${digest}\n")
endforeach()
string(SHA256 digest "${digests}")
file(WRITE ${OUTPUT} "#include \"job/commands/source_digest.h\"

std::string_view rainshot::source_digest() {
    return \"${digest}\";
}
")
