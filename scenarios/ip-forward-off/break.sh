## on target
echo 'net.ipv4.ip_forward = 0' >/etc/sysctl.d/99-zz-hardening.conf
# The bridge plugin switches forwarding on for every new pod, and `lab check` starts one. So the setting is enforced
# whenever the kernel reports a change: a timer would leave the check a moment in which to pass.
at_boot hardening 'Enforce the hardening baseline' 'ip -4 monitor netconf | while sysctl -qp /etc/sysctl.d/99-zz-hardening.conf; read -r change; do :; done' simple
