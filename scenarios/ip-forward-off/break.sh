## on target
echo 'net.ipv4.ip_forward = 0' >/etc/sysctl.d/99-zz-hardening.conf
# The bridge plugin turns forwarding on for every new pod, and `lab check` starts one. So turn it off whenever the
# kernel reports a change. With a timer, the check could pass between two runs.
at_boot hardening 'Enforce the hardening baseline' 'ip -4 monitor netconf | while sysctl -qp /etc/sysctl.d/99-zz-hardening.conf; read -r change; do :; done' simple
