// Machine code for hot functions. translate.h says how it is made.
#ifndef TILELISP_NATIVE_NATIVE_H
#define TILELISP_NATIVE_NATIVE_H

// Has the VM hand hot functions over, as far as the machine and TILELISP_NATIVE allow.
void native_initialize(void);

#endif
